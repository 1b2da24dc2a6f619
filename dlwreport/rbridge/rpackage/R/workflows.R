held <- function(object) {
  if (reticulate::py_is_null_xptr(object)) {
    fail("dlwreport_input_error", "A survey lives in Python, and does not outlast its R session. Call read_survey() again.")
  }
  object
}

survey_of <- function(survey) {
  if (!inherits(survey, "dlwreport_survey")) {
    fail("dlwreport_input_error", "This needs a survey, not a ", class(survey)[1], ". Make one with read_survey().")
  }
  held(survey$survey)
}

refuse_further_frames <- function(values) {
  if (any(vapply(values, is.data.frame, NA))) {
    fail("dlwreport_input_error", "Give one data frame. Join several first, as in merge(people, recalls, by = \"id\").")
  }
}

source_of <- function(source) {
  if (inherits(source, "dlwreport_survey")) return(survey_of(source))
  if (is.data.frame(source)) return(frame_for_python(source))
  if (is.list(source)) refuse_further_frames(source)
  if (!is.character(source) || anyNA(source)) {
    fail("dlwreport_input_error", "Give a data frame, or paths as text, not a ", class(source)[1], ".")
  }
  # R and Python mean different folders by ~ on Windows.
  as.list(as_utf8(path.expand(unname(source))))
}

read_survey <- function(source = character(), ...) {
  answer <- ask("read_survey", source_of(source), list(...))
  tell_of(answer$cautions)
  warn_of(answer$doubts)
  structure(answer, class = "dlwreport_survey")
}

print.dlwreport_survey <- function(x, ...) {
  writeLines(x$summary)
  invisible(x)
}

screen <- function(survey) {
  frame_from_python(ask("screen", survey_of(survey))$table)
}

analyse <- function(survey) {
  answer <- ask("analyse", survey_of(survey))
  table_named <- function(name) {
    found <- ask("table", held(answer$results), list(name = name))
    structure(frame_from_python(found$table), caption = found$caption)
  }
  # Active bindings give names(), as.list() and completion, and work out nothing before it is asked for.
  tables <- new.env(parent = emptyenv())
  lapply(answer$names, function(name) makeActiveBinding(name, function() table_named(name), tables))
  lockEnvironment(tables)
  structure(tables, class = "dlwreport_results", table_named = table_named)
}

`[[.dlwreport_results` <- function(x, i, ...) {
  attr(x, "table_named")(if (is.numeric(i)) names(x)[i] else i)
}

`$.dlwreport_results` <- function(x, name) {
  x[[name]]
}

names.dlwreport_results <- function(x) {
  ls(x, sorted = TRUE)
}

as.list.dlwreport_results <- function(x, ...) {
  mget(names(x), x)
}

print.dlwreport_results <- function(x, ...) {
  writeLines(strwrap(paste0("<Results: ", toString(names(x)), ">"), exdent = 2))
  invisible(x)
}

usual_intake <- function(source, nutrient, method = NULL, replicates = 0, ...) {
  arguments <- list(nutrient = nutrient, method = method, replicates = replicates, ...)
  answer <- ask("usual_intake", source_of(source), arguments)
  warn_of(answer$cautions)
  structure(frame_from_python(answer$table), diagnostics = frame_from_python(answer$diagnostics))
}

adequacy <- function(source, nutrients = character(), ...) {
  answer <- ask("adequacy", source_of(source), list(nutrients = as.list(unname(nutrients)), ...))
  tell_of(answer$cautions)
  structure(frame_from_python(answer$table), notes = frame_from_python(answer$notes))
}

render <- function(survey, out = "report", kind = NULL, to = c("html", "pdf"), by = NULL) {
  arguments <- list(out = if (is.character(out)) path.expand(out) else out, kind = kind, to = to, by = by)
  invisible(as.character(ask("render", survey_of(survey), arguments)$paths))
}

verify <- function(folder, source = character(), templates = NULL) {
  expanded <- function(path) if (is.character(path)) path.expand(path) else path
  answer <- ask("verify", source_of(source), list(folder = expanded(folder), templates = expanded(templates)))
  message(paste(answer$lines, collapse = "\n"))
  invisible(TRUE)
}

survey_design <- function(survey) {
  if (!requireNamespace("survey", quietly = TRUE)) {
    fail("dlwreport_tool_error", "This needs the R package survey. Run install.packages(\"survey\").")
  }
  answer <- ask("survey_design", survey_of(survey))
  people <- frame_from_python(answer$table)
  weights <- as.vector(answer$weights)
  if (is.null(answer$replicates)) {
    units <- data.frame(psu = as.integer(answer$psu), stratum = as.integer(answer$stratum), weights)
    whole <- survey::svydesign(~psu, strata = ~stratum, weights = ~weights, data = units, check.strata = FALSE)
    design <- whole[seq_len(nrow(people)), ]
    design$variables <- people
  } else {
    design <- survey::svrepdesign(
      data = people, weights = weights, repweights = answer$replicates, combined.weights = TRUE, type = "other",
      scale = 1, rscales = as.vector(answer$scales), mse = TRUE, degf = answer$degrees_of_freedom
    )
  }
  design$call <- sys.call()
  design
}
