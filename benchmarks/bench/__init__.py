"""The product's speed beside a bare pygame program's, measured in the same run."""
