# The inputRequirements shape: each input is a form field.
purpose: Weekly review
description: Look back over the week, and plan the next.
supplementaryMaterials:
  - Keep each area to three bullet points.
inputRequirements:
  - id: areas
    type: multiselect
    prompt: Which areas should it cover?
    options:
      - { value: work, label: Work }
      - { value: health, label: Health }
      - { value: learning, label: Learning }
      - { value: finances, label: Finances }
    defaultValue: [work, health]
  - id: statistics
    type: select
    prompt: Include statistics?
    options:
      - { value: summary, label: Summary, description: Totals for the week, recommended: true }
      - { value: detailed, label: Detailed, description: Day by day }
      - { value: none, label: Leave them out }
