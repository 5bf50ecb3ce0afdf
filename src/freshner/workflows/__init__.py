"""One recipe for each public function."""
