# Usage: Rscript structure.R CASES.csv RESAMPLES. The first row of cases holds the state counts.
# Prints CPU seconds per search, CPU seconds per resample, then a parent and a child per line.
suppressMessages(library(bnlearn))
options(warn = -1)
arguments <- commandArgs(trailingOnly = TRUE)
codes <- read.csv(arguments[1], check.names = FALSE)
cases <- data.frame(
  lapply(codes, function(column) factor(column[-1], levels = seq_len(column[1]) - 1)),
  check.names = FALSE
)
resamples <- as.integer(arguments[2])
cpu_seconds <- function(work) sum(system.time(work)[1:2])

set.seed(0)
invisible(boot.strength(cases[, 1:3], R = 2, algorithm = "tabu"))  # warm
times <- c()
while (length(times) < 5 && sum(times) < 1) {
  times <- c(times, cpu_seconds(graph <- tabu(cases, score = "bic")))
}
per_resample <- if (resamples == 0) NaN else cpu_seconds(
  boot.strength(cases, R = resamples, algorithm = "tabu", algorithm.args = list(score = "bic"))
) / resamples
writeLines(c(median(times), per_resample, paste(graph$arcs[, "from"], graph$arcs[, "to"])))
