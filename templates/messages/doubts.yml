na_is_no_answer: >-
  Rows whose `{field}` is NA, without quotes, were read as having no answer; if NA is a real label, put it in quotes or
  name it under `codes.{field}`
na_is_a_label: >-
  Rows whose `{field}` is NA were read as a category of that name; if it means no answer, list NA under `missing.{field}`
listed_value_absent: "`{setting}` lists {values:quoted} for '{column}', which no row has"
listed_value_misspelt:
  - "`{setting}` lists '{value}' for '{column}', which no row has."
  - Did you mean '{nearest}'? If not, take it off the list.
listed_pair: >-
  `{setting}` takes only the rows whose '{column}' is exactly {low} or {high}; for all between them, give `min` and `max`
listed_range:
  - "`{setting}` would take only the rows whose '{column}' is exactly {low} or {high}."
  - "For all between them, set -P '{setting}={{\"{column:pasted}\": {{min: {low}, max: {high}}}}}'. For just those two, mark
    them in another column, and filter on that."
replicates_unused: >-
  {file}: '{first}' to '{last}' look like replicate weights, and the standard errors do not use them; if they are, set
  `replicates.columns` to '{stem}*', and give `replicates.method`
