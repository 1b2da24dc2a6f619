# Finding Python, calling it, and raising what it says as conditions.

session <- new.env()

fail <- function(class, ..., codes = character()) {
  stop(errorCondition(paste0(...), codes = codes, class = c(class, "dlwreport_error")))
}

chosen_python <- function() {
  chosen <- c(getOption("dlwreport.python"), Sys.getenv(c("DLWREPORT_PYTHON", "RETICULATE_PYTHON")))
  path.expand(utils::head(unname(chosen[nzchar(chosen)]), 1))
}

likely_pythons <- function() {
  # pipx links to the command from outside its environment. Python's own link is not followed: it leads out of a venv.
  command <- Sys.which("dlwreport")
  homes <- c(Sys.getenv(c("VIRTUAL_ENV", "CONDA_PREFIX")), dirname(dirname(normalizePath(command[nzchar(command)]))))
  inside <- if (.Platform$OS.type == "windows") c("Scripts/python.exe", "python.exe") else "bin/python"
  found <- c(file.path(rep(homes[nzchar(homes)], each = length(inside)), inside), Sys.which(c("python3", "python")))
  unique(found[file.exists(found)])
}

has_dlwreport <- function(python) {
  # -P keeps a folder named dlwreport in the working directory from passing for the package.
  arguments <- c("-P", "-c", shQuote("import dlwreport.version"))
  suppressWarnings(system2(python, arguments, stdout = FALSE, stderr = FALSE)) == 0
}

start_python <- function() {
  candidates <- if (length(chosen_python())) chosen_python() else likely_pythons()
  python <- Find(has_dlwreport, candidates)
  if (is.null(python)) {
    fail(
      "dlwreport_tool_error", "No Python with dlwreport was found",
      if (length(candidates)) paste0(" (tried ", toString(candidates), ")"),
      ". Install the Python package, and name its Python with options(dlwreport.python = \"path/to/python\") ",
      "or the environment variable DLWREPORT_PYTHON."
    )
  }
  # This variable outranks every other hint to reticulate, use_python() included.
  before <- Sys.getenv("RETICULATE_PYTHON", NA)
  on.exit(if (is.na(before)) Sys.unsetenv("RETICULATE_PYTHON") else Sys.setenv(RETICULATE_PYTHON = before))
  Sys.setenv(RETICULATE_PYTHON = python)
  tryCatch(reticulate::py_config(), error = function(error) {
    fail(
      "dlwreport_tool_error", "R cannot run ", python, ". Install dlwreport in a Python that has a shared library, ",
      "such as python.org's or conda's.\n", conditionMessage(error)
    )
  })
}

bridge <- function() {
  if (is.null(session$bridge)) {
    if (!reticulate::py_available()) start_python()
    module <- tryCatch(reticulate::import("dlwreport.api.for_r"), error = function(error) {
      fail(
        "dlwreport_tool_error", "The Python that R is using cannot load dlwreport. Install or upgrade it there, ",
        "or restart R and call dlwreport before anything else that uses Python.\n", conditionMessage(error)
      )
    })
    ours <- as.character(utils::packageVersion("dlwreport"))
    theirs <- reticulate::import("dlwreport")$`__version__`
    if (ours != theirs) {
      warning("The R package is version ", ours, " and the Python package ", theirs,
              ". Install the R package again; see ?dlwreport.", call. = FALSE)
    }
    reg.finalizer(session, function(ended) try(module$stop_workers(), silent = TRUE), onexit = TRUE)
    session$bridge <- module
  }
  session$bridge
}

ask <- function(task, source, arguments = list()) {
  if (length(arguments) && (is.null(names(arguments)) || !all(nzchar(names(arguments))))) {
    refuse_further_frames(if (is.null(names(arguments))) arguments else arguments[!nzchar(names(arguments))])
    fail("dlwreport_input_error", "Give each parameter by its name, as in min_age = 18.")
  }
  arguments <- if (length(arguments)) as_parameter(arguments) else structure(list(), names = character())
  force(source)
  answer <- bridge()$answer(task, source, arguments)
  if (!is.null(answer[["error"]])) fail(unlist(answer$classes), answer$error, codes = as.character(answer$codes))
  answer
}

warn_of <- function(cautions) {
  for (text in cautions) warning(warningCondition(text, class = "dlwreport_caution"))
}

tell_of <- function(cautions) {
  for (text in cautions) {
    message(structure(list(message = paste0(text, "\n")), class = c("dlwreport_caution", "message", "condition")))
  }
}
