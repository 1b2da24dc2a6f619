import getpass
import json
import shutil
import subprocess
import zipfile

import pytest

import dlwreport
from dlwreport.report.quarto import find_quarto
from dlwreport.synthetic import synthetic_survey
from tests.support import PLAIN, contents, pdf_text, run

TABLE = synthetic_survey(150, 2, seed=1).table[PLAIN]
ARGUMENTS = ("--kind", "regulatory", "--to", "html,pdf,docx", "-P", "date=2026-05-04")


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    TABLE.to_csv(folder / "survey.csv", index=False)
    assert (
        run("report", folder / "survey.csv", "--out", folder / "deep/out", *ARGUMENTS, "-P", "workers=2").returncode
        == 0
    )
    return folder


def test_two_runs_in_different_folders_give_the_same_bytes(made, tmp_path):
    shutil.copy(made / "survey.csv", tmp_path)
    assert (
        run("report", "survey.csv", "--out", "elsewhere", *ARGUMENTS, "-P", "workers=1", cwd=tmp_path).returncode == 0
    )
    first, second = contents(made / "deep/out"), contents(tmp_path / "elsewhere")
    assert {"report.html", "report.pdf", "report.docx", "tables.xlsx", "manifest.json"} <= first.keys()
    assert [name for name in first | second if first.get(name) != second.get(name)] == []


def test_nothing_names_the_authors_machine(made):
    files = contents(made / "deep/out")
    with zipfile.ZipFile(made / "deep/out/report.docx") as document:
        files |= {name: document.read(name) for name in document.namelist()}
    private = (made.name, "dlwreport-", f"/{getpass.getuser()}/")
    assert [name for name, data in files.items() if any(word.encode() in data for word in private)] == []


def test_verify_finds_the_inputs_and_says_which_input_and_number_changed(tmp_path):
    survey, out = tmp_path / "data/survey.csv", tmp_path / "reports/out"
    survey.parent.mkdir()
    TABLE.to_csv(survey, index=False)
    run("report", survey, "--out", out, "--to", "html")
    assert "byte for byte" in run("verify", out).stdout

    moved = survey.rename(tmp_path / "renamed.csv")
    assert (run("verify", out).returncode, run("verify", out, moved).returncode) == (2, 0)

    TABLE.assign(energy_kcal=TABLE["energy_kcal"].mask(TABLE.index == 9, 1234)).to_csv(survey, index=False)
    result = run("verify", out)
    assert result.returncode == 1
    assert "Input survey.csv differs" in result.stdout
    assert "table characteristics" in result.stdout


def test_verify_names_an_edited_output_and_another_version(tmp_path):
    dlwreport.render(dlwreport.read_survey(TABLE, sections="flow"), tmp_path, to="html")
    assert dlwreport.verify(tmp_path, TABLE).passed
    manifest = json.loads((tmp_path / "manifest.json").read_bytes())
    manifest["versions"]["numpy"] = "0.1"
    (tmp_path / "manifest.json").write_text(json.dumps(manifest))
    (tmp_path / "tables/flow.csv").write_text("edited")
    result = dlwreport.verify(tmp_path, TABLE)
    assert result.differences == ["Output tables/flow.csv has been changed or removed since it was written."]
    assert "numpy differs: it was 0.1" in result.notes[0]


def test_plain_quarto_rebuilds_the_documents(made, tmp_path, monkeypatch):
    source, quarto = shutil.copytree(made / "deep/out/source", tmp_path / "source"), find_quarto()
    for name, value in quarto.environment.items():
        monkeypatch.setenv(name, value)
    subprocess.run([quarto.program, "render"], cwd=source, check=True, capture_output=True)
    assert (source / "report.html").read_bytes() == (made / "deep/out/report.html").read_bytes()
    assert pdf_text(source / "report.pdf") == pdf_text(made / "deep/out/report.pdf")
    assert (source / "report.docx").is_file()


def test_the_regulatory_pdf_has_what_it_lists_as_checked(made):
    from pypdf import PdfReader

    path = made / "deep/out/report.pdf"
    reader = PdfReader(path)
    assert b"/Linearized" in path.read_bytes()[:200]
    assert (reader.page_mode, reader.xmp_metadata.pdfaid_part, reader.xmp_metadata.pdfaid_conformance) == (
        "/UseOutlines",
        "2",
        "B",
    )
    assert "Table 1. Document control" in str(reader.outline)
    text = " ".join(pdf_text(path).split())
    assert all(words in text for words in ("[author to supply]", "reproduced all of them", "not a claim of compliance"))
    assert "†" not in text
