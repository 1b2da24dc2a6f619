overall_without_failed_stages: >-
  For {nutrients:quoted}, the rows for everyone and for each sex leave out the life stages whose model failed.
restored_scenario: >-
  Unreported energy is put back, with {restore:.0%} of the reported diet’s nutrient density. This is dlwreport’s own
  unpublished scenario, for groups only.
nothing_to_restore_from:
  - Unreported energy cannot be worked out, because nobody has energy intake with sex, age, weight and height.
  - Add those columns.
adequacy_needs_age_and_sex:
  - Reference values depend on age and sex, which nobody here has.
  - Add those columns.
fitted_with_others: It has too few people for a model of its own, so it shares the variances of the nearest life stage.
about_nutrient: ["{subject}: {cause}", "{remedy}"]
no_nutrient_has_a_reference:
  - No column is a nutrient that the reference set '{name}' has a value for.
  - Name the columns as `calcium_mg` or `vitamin_d_ug`, map them under `columns`, or give values under `adequacy.values`.
no_adequacy: No nutrient’s adequacy can be estimated.
adequacy_summary: "Nutrients judged against the reference set '{name}': {count}."
adequacy_needs_weight:
  - Its requirement is per kg of body weight, which nobody here has.
  - Add the column `weight_kg`, or give a value a day under `adequacy.values`.
adequacy_without_excluded:
  - "People left out by `exclude`: {counts}."
  - "To judge them, set `exclude: []`."
adequacy_without_young:
  - "People left out by `min_age`: {counts}."
  - "To judge children from their first birthday, set `min_age: 1`."
adequacy_without_others: "People who cannot be judged: {counts}."
counted_note: "{what} ({count:,})."
far_days:
  - A few days lie far above all the others (up to {highest:g}, where the median is {median:.4g}), and move the results.
  - Check them for errors of entry, and list any code for no answer under `missing`.
