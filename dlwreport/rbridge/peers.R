# What the cross-check asks of R. Every argument is numbers or a fixed keyword; NaN stands for missing.

package_versions <- function(packages) {
  vapply(packages, function(name) {
    if (nzchar(system.file(package = name))) as.character(utils::packageVersion(name)) else ""
  }, "")
}

survey_design <- function(people, replicates) {
  if (is.null(replicates)) {
    return(survey::svydesign(ids = ~psu, strata = ~stratum, weights = ~weight, data = people, nest = TRUE))
  }
  weights <- do.call(cbind, replicates$weights)
  settings <- switch(replicates$method,
    brr = list(type = "BRR"),
    fay = list(type = "Fay", rho = replicates$fay),
    jackknife = list(type = "JK1", scale = (ncol(weights) - 1) / ncol(weights)),
    bootstrap = list(type = "bootstrap"),
    list(type = "other", scale = 1, rscales = replicates$scales)
  )
  do.call(survey::svrepdesign, c(list(data = people, weights = ~weight, repweights = weights, mse = TRUE), settings))
}

# Each wanted coefficient with its standard error, limits, p-value and n; and then each tested term's p-value.
model_estimates <- function(request, domain) {
  for (name in request$factors) domain$variables[[name]] <- factor(domain$variables[[name]])
  family <- if (request$family == "logistic") stats::quasibinomial() else stats::gaussian()
  formula <- stats::reformulate(request$predictors, request$outcome)
  fit <- do.call(survey::svyglm, list(formula, quote(domain), family = family, control = list(epsilon = 1e-14, maxit = 50)))
  tests <- vapply(request$tested, function(name) as.numeric(survey::regTermTest(fit, name)$p), 0)
  found <- summary(fit)$coefficients
  # confint() goes by way of a normal probability, which rounds to an infinite interval at one degree of freedom.
  limits <- found[, 1] + found[, 2] %o% stats::qt(c(0.025, 0.975), fit$df.residual)
  figures <- cbind(found[, 1:2], limits, found[, 4], length(fit$y))
  c(t(figures[match(request$wanted, rownames(found)), , drop = FALSE]), tests)
}

# Each request names its domain by the values of some columns, and gives an estimate and then its standard error.
survey_estimates <- function(people, requests, replicates = NULL) {
  options(survey.lonely.psu = "adjust")
  people <- as.data.frame(people)
  design <- survey_design(people, replicates)
  unlist(lapply(requests, function(request) {
    inside <- stats::complete.cases(people[c(request$outcome, request$predictors)])
    for (name in names(request$domain)) inside <- inside & people[[name]] %in% request$domain[[name]]
    design$variables <- people[c(request$outcome, request$predictors)]
    domain <- design[inside, ]
    # With replicates these are the study's to state. R would take them from the rank of the weights.
    if (!is.null(replicates)) domain$degf <- replicates$freedom
    if (!is.null(request$family)) return(model_estimates(request, domain))
    if (!is.null(request$predictors)) {
      fit <- survey::svyglm(stats::reformulate(request$predictors, request$outcome), domain)
      return(c(stats::coef(fit)[2], survey::SE(fit)[2]))
    }
    values <- people[[request$outcome]][inside]
    if (!is.null(request$levels)) values <- 100 * outer(values, request$levels, "==")
    found <- survey::svymean(as.matrix(values), domain)
    rbind(stats::coef(found), survey::SE(found))
  }), use.names = FALSE)
}

variance_components <- function(amount, person, terms, weight, power, restricted) {
  level <- if (power < 1e-9) log(amount) else (amount^power - 1) / power
  terms <- do.call(cbind, terms)
  control <- lme4::lmerControl(optimizer = "bobyqa", calc.derivs = FALSE, check.conv.singular = "ignore")
  fit <- lme4::lmer(level ~ 0 + terms + (1 | person), weights = weight, REML = restricted == 1, control = control)
  as.data.frame(lme4::VarCorr(fit))$vcov
}
