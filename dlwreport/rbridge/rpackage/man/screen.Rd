\name{screen}
\alias{screen}
\title{Screen for Misreporting}
\description{Gives each person's status by every screen, as in \file{participants.csv}.}
\usage{screen(survey)}
\arguments{\item{survey}{From \code{\link{read_survey}}.}}
\value{
A data frame with a row for every person read, in the sample or not. \code{id} is a number if it was
one in your data frame, and otherwise text, so that no digit is lost.
Each screen is a factor with the levels \code{under}, \code{plausible}, \code{over} and \code{not_screened}.
The rows describe individuals: keep them as you would the survey.
}
\seealso{\code{\link{survey_design}} for weighted estimates.}
\examples{\donttest{
survey <- read_survey(synthetic = list(people = 300, days = 2))
table(screen(survey)$dlw)
}}
