\name{verify}
\alias{verify}
\title{Verify a Report}
\description{Runs a report again from its manifest, and compares the results.}
\usage{verify(folder, source = character(), templates = NULL)}
\arguments{
\item{folder}{The report's folder.}
\item{source}{The data frame that the report was made from, or the paths of input files that have moved.}
\item{templates}{The folder of the report's own templates, if it had any. They are run, so name only ones you trust.}
}
\value{
\code{TRUE}, invisibly, after a message. If the report is not reproduced, an error of the class
\code{dlwreport_check_failed} lists the differences.
}
\examples{\dontrun{
render(read_survey(recalls), "report", to = "html")
verify("report", recalls)
}}
