"""Rule-based named-entity recognition of people and their personal details."""
