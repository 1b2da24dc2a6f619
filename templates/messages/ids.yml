# IDs that cannot be trusted to tell people apart.
id_lost_digits:
  - "{file}: the ID in '{column}', row {row}, was stored as a number too long to keep its last digits, so different people
    may now share an ID."
  - Export the file again from its source, with that column as text. Converting this copy will not bring the digits back.
