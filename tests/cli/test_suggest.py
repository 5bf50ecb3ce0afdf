import pytest


@pytest.mark.parametrize("output", ["-o sample.csv", "-o sample.csv --to csv", "-o sample.xlsx"])
def test_a_sample_for_a_spreadsheet_reads_back(run, output):
    assert "[Ana Lima](PER)" in run(f"suggest model note.txt --random -n 1 {output}").err
    assert run(f"eval model {output.split()[1]} --json").json["per_label"]["LOC"]["gold"] == 1
