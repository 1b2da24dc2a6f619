# The web page's words. Each parameter that has a control there, with the control's label.
page_labels:
  kind: Purpose
  groups: Groups to compare
  nutrients: Nutrients to report in full
  adequacy.reference: Reference values
  title: Title
  authors: Authors
  organisation: Organisation
  associations.0: An outcome of your own
  associations.0.outcome: Outcome
  associations.0.exposure: Intake
  associations.0.adjust: Adjusted for
  associations.0.event: Give the odds of
  profile: Conventions
  primary: Primary screen
  min_age: Youngest age, in years
  energy_unit: Energy is shown in
  usual.method: Usual intake by
  adequacy.iron_absorption: Iron absorbed
  adequacy.phytate: Phytate, in mg a day
  min_group: Fewest people behind a figure
  by: One report for each
  paper: Paper
  exclude: Leave out
  missing.all: Codes for no answer, in any column
  clusters_restart: A cluster’s number in two sites is
  decimal: Decimal mark
  date_order: Dates
  first_weekday: Weekday 1 is
  rows: Each row of intakes is
  encoding: Text encoding
  sheets: Use only these sheets
  id_within: IDs start again in each

# By a message's code, in place of its own words. {field} is the name that the page has for the message's field.
page_causes:
  parameter_invalid: "{field} cannot be {value}:"
  parameter_decimal_comma: "{field} is {value}, with a decimal comma."
  mapped_header_absent: "The column '{values[0]}', chosen for {field}, is in none of the files."
  no_chosen_sheet: "{file} has none of the sheets that are chosen under `sheets`."
  text_not_as_declared: "{file} has a label or other text that is not in the expected encoding."
  id_part_absent: "{file} has no column '{column}', which is chosen under `id_within`."
  banded_unasked: The group {field} holds numbers, so it is cut into classes near its quartiles.
  report_shows_failure: The report was made, and shows a failed check. {failures}
  out_of_memory: The memory ran out.

# In place of a message's own remedy, where the page has no control to put beside the question.
page_remedies_without_controls:
  field_absent: Add the file that has it, or remove it from your choices in step 4.

# These are shown beside a question's controls too.
page_remedies:
  conflicting_days: If each file is one day, give each a column “day”. If rows are wrong, remove them.
  conflicting_values: If it is one person, correct the file and add it again.
  fault_in_part: If they are wrong, correct the file and add it again.
  often_unreadable: Correct the file and add it again. If they mean no answer, list them under `missing.all`, in step 2.
  outcome_is_not_a_number: >-
    Choose another outcome in step 4. If some values mean no answer, list them under `missing.all`, in step 2.
  no_such_intake: Choose another intake in step 4, or name its column under “A nutrient that was not recognised”.
  nutrient_of_people: Remove it from `nutrients`, in step 4. To compare people by it, add it to `groups`.
  ids_differ_in_case: Write each ID in one way in the files, and add them again.
  id_part_absent: Add that column to the file, or remove the choice.
  no_chosen_sheet: Add one of its sheets to that list, or remove the file.
  columns_without_ids: Choose the column that holds its ID, or remove the file.
  no_usable_value: Check that it is filled in, or choose another column.
  not_a_date: Write dates as 2024-03-31 and add the file again, or say whether the day or the month comes first.
  part_drops_out: >-
    Add the file that has what they lack, or choose its column below. If they are meant to be left out, remove their
    file or sheet, or raise `min_age`, in step 4’s advanced settings.
  file_damaged: Save it again, without a password, and add it again.
  encoding_wrong: Choose another encoding.
  default_unweighted: If there is one, choose its column in step 2, under “Other columns that dlwreport can use”.
  too_few_for_a_report: For a report that stays with you, set `min_group` to 1, in step 4’s advanced settings.
  primary_covers_nobody: Choose another `primary`, in step 4’s advanced settings.
  too_many_reports: Choose another column under `by`, in step 4’s advanced settings, or add this one to `groups`.
  no_font_has: Replace it in the title, the authors, or the names of your groups.
