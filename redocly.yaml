# How scripts/test-api lints the OpenAPI document: every warning is an error.
extends:
  - recommended-strict
rules:
  # The schemas set additionalProperties. Redocly would also forbid them in each branch of a oneOf.
  no-invalid-media-type-examples:
    severity: error
    allowAdditionalProperties: true
