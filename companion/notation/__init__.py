"""The parts of a record, which `companion.record` puts together."""
