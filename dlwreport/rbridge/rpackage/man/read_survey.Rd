\name{read_survey}
\alias{read_survey}
\title{Read a Dietary Survey}
\description{Reads and checks a study file, a folder, data files or a data frame.}
\usage{read_survey(source = character(), ...)}
\arguments{
\item{source}{Paths, or a data frame with a row for each person and day. The plain columns are \code{id}, \code{day},
  \code{sex}, \code{age}, \code{weight_kg}, \code{height_cm} and \code{energy_kcal} (or \code{_kj}, \code{_mj});
  name others with the parameter \code{columns}.}
\item{\dots}{Any parameters of the study file, which override it. Write a mapping as a named list or vector, and a
  sequence as a vector or unnamed list; \code{list(x)} is a sequence of one. A data frame is a sequence of mappings.}
}
\details{
A factor's levels give the order of a group. Missing values, dates, \pkg{haven}'s value labels and user-defined missing
values, and every digit of an \code{integer64} are kept. A time counts as the day that it shows in its own time zone.
Cautions about the survey are given as messages, and signs of a mistake in the parameters as warnings.
}
\value{A survey. It is held in Python, so it cannot be saved for another R session; the tables made from it can.}
\seealso{\link{dlwreport} for finding Python and for the classes of errors.}
\examples{\donttest{
read_survey(synthetic = list(people = 300, days = 2), min_age = 18, groups = "region")

recalls <- data.frame(person = c("a", "b"), day = 1, sex = c("male", "female"), age = c(35, 52),
                      weight_kg = c(90, 64), height_cm = c(180, 166), energy_kcal = c(2600, 900))
read_survey(recalls, columns = list(id = "person"))
}}
