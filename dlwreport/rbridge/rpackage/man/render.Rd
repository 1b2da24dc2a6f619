\name{render}
\alias{render}
\title{Write a Report}
\description{Writes a report, with its tables and manifest, into a folder. Quarto is installed on first use if none is found.}
\usage{render(survey, out = "report", kind = NULL, to = c("html", "pdf"), by = NULL)}
\arguments{
\item{survey}{From \code{\link{read_survey}}.}
\item{out}{The folder.}
\item{kind}{The kind of report, such as \code{"quality"}, \code{"regulatory"} or \code{"appendix"}.
  By default it is the study's own \code{kind}, or else \code{"quality"}.}
\item{to}{Any of \code{"html"}, \code{"pdf"} and \code{"docx"}.}
\item{by}{The name of a column, for a report on each of its values.}
}
\value{
The documents' paths, invisibly. If the report shows a failed check, an error of the class
\code{dlwreport_check_failed} is raised after it is written.
}
\examples{\dontrun{
survey <- read_survey(synthetic = list(people = 300, days = 2))
render(survey, file.path(tempdir(), "report"), to = "html")
}}
