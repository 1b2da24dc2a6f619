# Why a report cannot be verified.
path_to_verify_absent: ["{path} does not exist.", Check the path.]
verify_needs_frame:
  - This report was made from a DataFrame.
  - "Pass it again: dlwreport.verify(folder, frame) in Python, or verify(folder, frame) in R."
verify_needs_templates:
  - >-
    This report was made with its author's own templates, '{name}'. Templates can run any code, so none are run unless
    you name them.
  - "If you trust them: dlwreport verify DIR --templates PATH."
input_not_found: ["The input {name} was not found.", "Point to it, or to its folder: dlwreport verify DIR PATH."]
manifest_too_new: ["{file} was written by a later release.", Upgrade dlwreport.]
manifest_unreadable: ["{folder} has no readable {file} ({error}).", Give a folder that `dlwreport report` wrote.]

# Parts of other messages.
no_plain_file: there is no such plain file
not_a_plain_file_name: "{name!r} is not a plain file name"
manifest_names_other_files: its parameters and its inputs name different files
unpacks_too_large: it unpacks to more than 200 MB
picture_not_in_folder: a picture that is not in the folder

# Differences, which fail the check.
input_differs: "Input {name} differs: its SHA-256 was {old:.12}…, and is {new:.12}…."
inputs_not_read: The manifest lists inputs that the rerun does not read.
seed_differs: The manifest gives the seed as {old}, but its parameters give {new}.
rerun_fails: "The report can no longer be made: {error}"
output_added: "{name} is in the folder, but not in the manifest."
output_changed: Output {name} has been changed or removed since it was written.
output_not_listed: The rerun writes {name}, which the manifest lacks.
output_not_rewritten: The manifest lists {name}, which the rerun does not write.
output_unreadable: Output {name} differs from the rerun, and cannot be read ({error}).
output_differs: "Output {name} differs: it has {old!r}, where the rerun has {new!r}."
layout_unexplained: Output {name} is not drawn or laid out as in the rerun, and no version explains that.
row_count_differs: "{file}, table {table}: {old} rows were written, and the rerun has {new}."
cell_differs: "{file}, table {table}, row {row} ({labels}): {column} was {old!r}, and is {new!r}."
more_differences: There are {count:,} more such differences.

# Notes, which do not.
version_differs: "Version of {name} differs: it was {old}, and is {new}."
layout_not_confirmed:
  - >-
    The layout of {names:quoted} differs, as it may between versions. Their text was compared; their appearance, with
    whatever is drawn in figures, is not confirmed.
  - To confirm it, use the recorded versions.
bytes_differ: >-
  {count} files such as {name} agree in text, numbers and layout, but not byte for byte. Other versions or processors
  can cause that.
