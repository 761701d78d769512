# Runs one task for the benchmarks: Rscript serve.R TASK INPUT.csv OUTPUT.csv [ARGUMENT ...]
# The task's answer goes to OUTPUT.csv, and its time in seconds to standard output.
arguments <- commandArgs(trailingOnly = TRUE)
here <- dirname(sub("--file=", "", grep("--file=", commandArgs(), value = TRUE)))
suppressMessages(source(file.path(here, paste0(arguments[1], ".R"))))
input <- read.csv(arguments[2])
options <- as.list(type.convert(arguments[-(1:3)], as.is = TRUE))

# As on the Python side: the fastest of the calls that fit in two seconds, and at least one.
times <- c()
while (sum(times) < 2) {
  set.seed(1)
  start <- Sys.time()
  answer <- do.call(task, c(list(input), options))
  times <- c(times, as.numeric(Sys.time() - start, units = "secs"))
}
write.csv(answer, arguments[3], row.names = FALSE)
cat(min(times))
