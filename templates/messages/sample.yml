# Why a person is outside the analysis sample, as participants.csv and the flow give it.
row_filter: left out by the row filter
not_among_people: not in the file of people
impossible_value: impossible {what}
male_and_pregnant: recorded as male and pregnant
no_design_unit: stratum or PSU unknown
age_unknown: age unknown
too_young: younger than {age:g}
sex_unknown: sex unknown
body_size_unknown: weight or height unknown
excluded_condition: "{condition}"
no_usable_day: no usable day
too_few_days: fewer than {days} usable days
missed_later_day: missed a later day, so has no survey weight
no_survey_weight: survey weight zero or missing
class_too_small: in a class of fewer than {smallest} people, for their privacy
outside_primary_range: outside the primary screen's range

# Why there is no sample.
no_energy:
  - Screening needs energy intake.
  - Add `energy_kcal`, `energy_kj` or `energy_mj`.
nobody_to_screen:
  - "Nobody can be screened: {reasons}."
  - Check these columns, or the parameters that exclude them.

# Defaults that stood in for missing data.
default_elevation: Elevation unknown, taken as {metres:g} m
default_low_elevation: Elevation under 1 m, outside the DLW equation, taken as {metres:g} m
default_ethnicity: Ethnicity unknown, given the DLW equation’s term for “not available”
default_pal: Physical activity level unknown, taken as {pal:g}
default_pal_by_age: Physical activity level unknown, taken as the value for their age and activity (low if unknown)
default_not_pregnant: Women aged 15 to 49 whose pregnancy status is unknown, taken as not pregnant
default_not_lactating: Women aged 15 to 49 whose lactation status is unknown, taken as not lactating
default_stage: "{condition} at an unknown stage, given the widest limits"
default_not_breastfed: Children under 2 not known to be breastfed, given a lower limit as if they were not
default_not_athlete: Not known whether an athlete, kept
outside_fitted_model: Outside the range of the fitted {model} model, so not screened by the screens that use it
default_cv: Day-to-day variation not estimable here, taken as {cv:.0%}
default_day_correlation: Correlation of consecutive days not estimable here, taken as {correlation:g}
default_unweighted:
  - No survey weight was found, so everyone counts equally.
  - If there is one, map `survey_weight`.
default_unclustered:
  - No clusters were found, so the intervals take people as sampled one by one.
  - If they were sampled in clusters, map `psu`.

# The flow, as `check` prints it.
people_in_files: people in the files
people_left_out: "left out: {reason}"
people_analysed: in the analysis sample
profile_chosen:
  Over a quarter of the people are under 4, pregnant or lactating, so they are kept and the energy requirement screen
  (eer) leads
