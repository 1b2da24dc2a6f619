"""The R package, as an R user meets it. `stopifnot` in a script fails its test."""

import os
import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dlwreport
from dlwreport.synthetic import synthetic_survey
from tests.rbridge.in_r import PACKAGE, InR
from tests.support import ROOT, shared


@pytest.fixture(scope="module")
def r(r_home, tmp_path_factory):
    return InR(r_home, tmp_path_factory.mktemp("library"))


@pytest.fixture
def recalls(tmp_path):
    table = synthetic_survey(400, 2, seed=3).table
    table.to_csv(tmp_path / "recalls.csv", index=False)
    return table


def test_the_two_packages_have_one_version():
    assert f"\nVersion: {dlwreport.__version__}\n" in (PACKAGE / "DESCRIPTION").read_text(encoding="utf-8")


def test_it_passes_r_cmd_check(r, tmp_path):
    # An empty local repository keeps the check from asking CRAN.
    (tmp_path / "src/contrib").mkdir(parents=True)
    (tmp_path / "src/contrib/PACKAGES").touch()
    (tmp_path / "profile").write_text(f"options(repos = c(CRAN = '{tmp_path.as_uri()}'))\n")
    r.run("R", "CMD", "build", PACKAGE, folder=tmp_path)
    arguments = ["CMD", "check", "--no-manual", "--run-donttest", f"dlwreport_{dlwreport.__version__}.tar.gz"]
    printed = r.run("R", *arguments, folder=tmp_path, R_PROFILE_USER=str(tmp_path / "profile"))
    assert "checking examples ... OK" in printed
    assert not re.search("WARNING|ERROR", printed), printed


@pytest.mark.parametrize("locale", ["C.UTF-8", "C"])
def test_a_data_frame_crosses_both_ways_intact(r, recalls, tmp_path, locale):
    (tmp_path / "place.txt").write_text("Åland\n", encoding="utf-8")
    code = r"""
    place <- readLines("place.txt")
    frame <- data.frame(
      text = c(place, NA, "NA", "\u6771\u4eac"), whole = c(1L, NA, -3L, 4L), flag = c(TRUE, NA, FALSE, TRUE),
      number = c(0.1, NA, Inf, 2^53), level = factor(c("low", NA, "high", "low"), c("low", "unused", "high")),
      date = as.Date(c("2024-02-29", NA, "1931-01-01", "9999-12-31")), nothing = NA_character_
    )
    invisible(dlwreport:::bridge())
    python <- reticulate::import("dlwreport.rbridge.columns", convert = FALSE)
    there_and_back <- function(frame) {
      held <- python$frame_from_r(dlwreport:::frame_for_python(frame)$columns)
      dlwreport:::frame_from_python(reticulate::py_to_r(python$frame_for_r(held)))
    }
    back <- there_and_back(frame)
    stopifnot(
      identical(back[c("flag", "number", "level", "nothing")], frame[c("flag", "number", "level", "nothing")]),
      identical(back$text, c("\u00c5land", frame$text[-1])), all.equal(back$whole, frame$whole),
      identical(as.Date(back$date), frame$date), identical(there_and_back(frame[3, 2:5])$level, frame$level[3])
    )

    plain <- read.csv("recalls.csv")
    person <- match(plain$id, unique(plain$id))
    typed <- transform(
      plain, id = bit64::as.integer64("9007199254740992") + person, pregnant = ifelse(pregnant == 1, TRUE, NA),
      income = factor(c("low", "middle", "high", NA)[person %% 4 + 1], c("low", "middle", "high"), ordered = TRUE),
      home = c(place, NA)[person %% 2 + 1], weekday = NULL,
      date = as.POSIXct("2024-03-02 00:30", "Pacific/Auckland") + 86400 * 7 * day
    )
    typed$sex <- haven::labelled(ifelse(plain$sex == "male", 2, 1), c(Female = 1, Male = 2))
    typed$diet <- haven::labelled_spss(c(5L, 2L, 9L)[person %% 3 + 1], c(Vegan = 5L, Mixed = 2L, Other = 9L), 9L)
    survey <- read_survey(tibble::as_tibble(typed), groups = c("income", "home", "diet"))
    flags <- screen(survey)
    people <- survey_design(survey)$variables
    given <- typed[match(people$id, as.character(typed$id)), ]
    stopifnot(
      identical(flags$id, unique(as.character(typed$id))),
      identical(flags[c("dlw", "sex", "reason")], screen(read_survey("recalls.csv"))[c("dlw", "sex", "reason")]),
      identical(people$income, factor(given$income, ordered = FALSE)),
      identical(as.character(people$home), ifelse(is.na(given$home), NA, "\u00c5land")),
      identical(as.character(people$diet), c("Mixed", "Vegan", NA)[match(unclass(given$diet), c(2, 5, 9))]),
      survey$survey$days$weekday == 5
    )
    """
    r.script(code, tmp_path, LC_ALL=locale)


def test_tables_equal_pythons_and_errors_become_conditions(r, recalls, tmp_path):
    code = """
    caught <- function(code) tryCatch(code, condition = identity)
    survey <- read_survey(read.csv("recalls.csv"), age_groups = c(young = 0, old = 40), thresholds = list(
      under_percent = 1, fail = TRUE
    ), date = as.Date("2025-01-31"), sections = "prevalence")
    write.csv(analyse(survey)$prevalence, "prevalence.csv")
    write.csv(usual_intake(survey, "calcium_mg", percentiles = 10, by = "sex"), "usual.csv")
    own <- data.frame(nutrient = "calcium", kind = "ar", value = c(700, 900), unit = "mg", sex = c("male", "female"))
    write.csv(adequacy(survey, "calcium_mg", replicates = 0, values = own), "adequacy.csv")

    misspelt <- caught(read_survey("recalls.csv", min_agee = 3))
    writeLines(conditionMessage(misspelt), "message.txt")
    stopifnot(
      inherits(misspelt, "dlwreport_input_error"), identical(misspelt$codes, "parameter_misspelt"),
      inherits(caught(analyse(survey)$prevalenc), "dlwreport_input_error"),
      inherits(caught(screen(data.frame())), "dlwreport_input_error"),
      inherits(caught(read_survey(data.frame())), "dlwreport_input_error"),
      inherits(caught(read_survey("recalls.csv", 18)), "dlwreport_input_error"),
      inherits(caught(read_survey("recalls.csv", predictors = ~age)), "dlwreport_input_error"),
      inherits(caught(read_survey(data.frame(id = "Jos\\xe9"))), "dlwreport_input_error"),
      inherits(caught(screen(unserialize(serialize(survey, NULL)))), "dlwreport_input_error"),
      inherits(caught(usual_intake(survey, "calcium_mg")), c("dlwreport_caution", "warning"), which = TRUE) > 0,
      inherits(caught(render(survey, "report", to = "html")), "dlwreport_check_failed"),
      file.exists("report/report.html")
    )
    """
    r.script(code, tmp_path)
    survey = dlwreport.read_survey(recalls, age_groups={"young": 0, "old": 40})
    own = [
        {"nutrient": "calcium", "kind": "ar", "value": value, "unit": "mg", "sex": sex}
        for sex, value in (("male", 700), ("female", 900))
    ]
    for name, column, result in (
        ("prevalence", "se", dlwreport.analyse(survey)["prevalence"]),
        ("usual", "estimate", dlwreport.usual_intake(survey, "calcium_mg", percentiles=[10], by="sex")),
        ("adequacy", "estimate", dlwreport.adequacy(survey, "calcium_mg", replicates=0, values=own)),
    ):
        np.testing.assert_allclose(pd.read_csv(tmp_path / f"{name}.csv")[column], result.tidy()[column], rtol=1e-9)
    with pytest.raises(dlwreport.InputError) as refusal:
        dlwreport.read_survey(recalls, min_agee=3)
    assert (tmp_path / "message.txt").read_text(encoding="utf-8").strip() == str(refusal.value)


def test_the_design_repeats_our_estimates(r, recalls, tmp_path):
    person, random = pd.factorize(recalls["id"])[0], np.random.default_rng(0)
    # Strata 1 and 2 have one PSU, and one PSU of stratum 3 holds nobody of the sample.
    recalls.loc[recalls["stratum"] <= 2, "psu"] = 1
    recalls.loc[(recalls["stratum"] == 3) & (recalls["psu"] == 1), "height_cm"] = np.nan
    replicates = {f"rw{at}": recalls["survey_weight"] * random.choice([0.3, 1.7], 400)[person] for at in range(16)}
    recalls.assign(**replicates).to_csv(tmp_path / "recalls.csv", index=False)
    recalls.drop(columns="psu").to_csv(tmp_path / "strata.csv", index=False)
    code = """
    agrees <- function(survey, class) {
      design <- survey_design(survey)
      stopifnot(inherits(design, class))
      for (screen in c("dlw", "mccrory_1sd")) for (who in c("all", "female")) {
        ours <- subset(analyse(survey)$prevalence, method == screen & sex == who & age_group == "all")
        domain <- design[!is.na(design$variables[[screen]]) & (who == "all" | design$variables$sex == who), ]
        theirs <- survey::svymean(reformulate(screen), domain)
        stopifnot(
          abs(100 * coef(theirs) - ours$percent) < 1e-8, abs(100 * survey::SE(theirs) - ours$se) < 1e-8,
          survey::degf(domain) == ours$df, nrow(ours) == 3
        )
      }
    }
    agrees(read_survey("recalls.csv"), "survey.design")
    agrees(read_survey("strata.csv"), "survey.design")
    agrees(read_survey("recalls.csv", weighted = FALSE), "survey.design")
    agrees(read_survey("recalls.csv", replicates = list(columns = "rw*", method = "fay", fay = 0.3)), "svyrep.design")
    stopifnot(getOption("survey.lonely.psu") == "fail")

    plain <- read.csv("recalls.csv")
    people <- survey_design(read_survey(plain, nutrients = "calcium_mg", groups = "age"))$variables
    means <- tapply(plain$calcium_mg, plain$id, mean)[people$id]
    stopifnot(all.equal(people$calcium_mg, as.vector(means)), is.numeric(people$age), is.factor(people$age_grouped))
    """
    r.script(code, tmp_path)


def test_python_is_found_or_the_remedy_is_given(r, tmp_path):
    code = """
    options(dlwreport.python = "no such folder/python")
    refusal <- tryCatch(read_survey("study.yml"), dlwreport_tool_error = conditionMessage)
    stopifnot(grepl("no such folder", refusal), grepl("DLWREPORT_PYTHON", refusal))
    options(dlwreport.python = NULL)
    print(read_survey(synthetic = list(people = 30)))
    """
    # As pipx leaves it: only a link to the command is on the PATH.
    (tmp_path / "dlwreport").symlink_to(Path(sys.executable).with_name("dlwreport"))
    unset = dict.fromkeys(["DLWREPORT_PYTHON", "RETICULATE_PYTHON", "VIRTUAL_ENV", "CONDA_PREFIX"], "")
    assert "30 people" in r.script(code, tmp_path, PATH=f"{tmp_path}{os.pathsep}{os.defpath}", **unset)


def test_no_worker_outlives_r(r, tmp_path):
    code = """
    invisible(read_survey(synthetic = list(people = 30)))
    reticulate::py_run_string("import os; from dlwreport.workers import Jobs; jobs = Jobs(1); jobs.add(os.getpid)")
    reticulate::py_run_string("(other,) = {*jobs.results(take_part=False)} - {os.getpid()}")
    cat(reticulate::py$other)
    """
    with pytest.raises(ProcessLookupError):
        os.kill(int(r.script(code, tmp_path)), 0)


def test_the_manuals_script_gives_the_nhanes_appendix(r, tmp_path):
    (tmp_path / "nhanes").mkdir()
    for file in [*shared("data/nhanes-2017-2018-xpt").iterdir(), shared("data/nhanes-extras/BPX_J.csv.xz")]:
        (tmp_path / "nhanes" / file.name).symlink_to(file)
    manual = (ROOT / "docs/r.md").read_text(encoding="utf-8")
    code = re.search(r"```r needs=NHANES\n(.*?)```", manual, flags=re.DOTALL)[1]
    more = """
    write.csv(results$associations, "associations.csv")
    fit <- survey::svyglm(BPXSY1 ~ sodium_mg + age + sex + bmi, survey_design(adults))
    writeLines(format(c(coef(fit)[2], survey::SE(fit)[2]), digits = 15), "svyglm.txt")
    stopifnot("INDFMPIR" %in% results$predictors$term)
    """
    r.script(code + more, tmp_path)
    expected = pd.read_csv(shared("expected/nhanes-2017-2018-models.csv")).set_index(["table", "which"]).sort_index()
    slope = expected.loc[[("associations", "all")], ["coefficient", "se"]].iloc[0]
    ours = pd.read_csv(tmp_path / "associations.csv").set_index("handling").loc["all", ["estimate", "se"]]
    np.testing.assert_allclose(ours.astype(float), slope, rtol=1e-6)
    np.testing.assert_allclose(np.loadtxt(tmp_path / "svyglm.txt"), slope, rtol=1e-8)
    assert (tmp_path / "appendix/report.pdf").exists()


def test_rs_own_files_and_habits_give_what_is_meant(r, recalls, tmp_path):
    code = """
    said <- function(code) conditionMessage(tryCatch(code, condition = identity))
    x <- read.csv("recalls.csv")
    person <- match(x$id, unique(x$id))
    x$id <- 99900 + person
    x$smoker <- c(TRUE, FALSE, NA)[person %% 3 + 1]
    x$pregnant <- x$pregnant %in% 1
    x$home <- c("EU", "NA", NA, "AS")[person %% 4 + 1]
    write.csv(x, "x.csv", row.names = FALSE)
    x$school <- haven::labelled_spss(c(3, 9, 1, 2, NA)[person %% 5 + 1], c(Low = 1, Mid = 2, High = 3, Unk = 9), 9)
    x$diet <- haven::labelled(c("v", "m", NA)[person %% 3 + 1], c(Vegan = "v", Mixed = "m"))
    x$kids <- haven::labelled(c(1L, 0L, NA)[person %% 3 + 1], c(Childless = 0L))
    x$unused <- haven::labelled(person)
    saveRDS(tibble::as_tibble(x), "x.rds")
    people <- function(source, groups) survey_design(read_survey(source, groups = groups))$variables[groups]
    plain <- c("smoker", "home")
    all <- c(plain, "school", "diet", "kids")
    ours <- people(x, all)
    survey <- read_survey(x, kind = "appendix", sections = "prevalence")
    results <- analyse(survey)
    stopifnot(
      identical(people("x.csv", plain), ours[plain]), identical(people("x.rds", all), ours),
      is.logical(ours$smoker), anyNA(ours$smoker), is.logical(people(x, "pregnant")$pregnant),
      identical(levels(ours$home), c("AS", "EU", "NA")), identical(levels(ours$school), c("Low", "Mid", "High")),
      identical(levels(ours$diet), c("Mixed", "Vegan")),
      nrow(merge(x, screen(survey), by = "id")) == nrow(x), is.numeric(survey_design(survey)$variables$id),
      identical(names(results), sort(names(results))), "prevalence" %in% names(results),
      grepl("merge", said(read_survey(x, x))), grepl("merge", said(read_survey(list(x, x)))),
      grepl("'Corse'", said(read_survey(x, keep = list(home = c("EU", "Corse"))))),
      grepl('columns.height_cm = "Height"', said(read_survey(transform(x, Height = height_cm, height_cm = NULL))))
    )
    render(survey, "report", to = "html")
    stopifnot(jsonlite::fromJSON("report/manifest.json")$kind == "appendix", verify("report", x))
    stopifnot(inherits(tryCatch(verify("report", x[-1, ]), error = identity), "dlwreport_error"))
    """
    r.script(code, tmp_path)


def test_the_manuals_bootstrap_repeats_surveys_standard_error(r, recalls, tmp_path):
    manual = (ROOT / "docs/r.md").read_text(encoding="utf-8")
    block = re.search(r"^boot <- .*?(?=```)", manual, flags=re.DOTALL | re.MULTILINE)[0]
    code = f"""
    set.seed(1)
    x <- read.csv("recalls.csv")
    recalls <- x[c("id", "day", "energy_kcal")]
    people <- x[!duplicated(x$id), c("id", "sex", "age", "weight_kg", "height_cm", "survey_weight")]
    units <- transform(people, stratum = seq_along(id) %% 10, psu = seq_along(id) %% 40)
    design <- survey::svydesign(~psu, strata = ~stratum, weights = ~survey_weight, data = units)
    {block}
    flags <- screen(survey)
    status <- flags$dlw[match(people$id, flags$id)]
    boot <- update(boot, under = as.numeric(status == "under"))
    theirs <- survey::svymean(~under, boot[status != "not_screened", ])
    ours <- subset(analyse(survey)$prevalence, method == "dlw" & sex == "all" & age_group == "all")
    stopifnot(abs(100 * survey::SE(theirs) - ours$se[1]) < 1e-8, all.equal(boot$scale, 4 / 3 / 199))
    """
    r.script(code, tmp_path)
