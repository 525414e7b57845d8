# The inputs shape: a map of name to type.
purpose: Data analysis
description: Summarise one column of a CSV file.
inputs:
  input_file:
    type: string
    description: Which CSV file should be analysed?
    pattern: '.+\.csv$'
    examples: [examples/workflows/sales.csv]
  output_format:
    type: string
    description: In which format do you want the report?
    enum: [markdown, json, csv]
  column:
    type: string
    description: Which column holds the amounts?
