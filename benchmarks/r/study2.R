# One replicate of study 2 with the tools that the paper names.
library(KernSmooth)
library(Iso)

task <- function(data, draws) {
  n <- nrow(data)
  mesh <- function(x) seq(quantile(x, 0.1), quantile(x, 0.9), by = n^-0.8)
  at <- mesh(data$a)
  thresholds <- mesh(data$y)
  plugin <- function(t) tryCatch(dpill(data$a, as.numeric(data$y <= t)), error = function(e) NA)
  h <- mean(sapply(thresholds, plugin), na.rm = TRUE)

  # locpoly bins on its own grid, so that grid is extended to hold every observation.
  step <- n^-0.8
  before <- ceiling((at[1] - min(data$a)) / step)
  after <- ceiling((max(data$a) - max(at)) / step)
  span <- c(at[1] - before * step, max(at) + after * step)
  surface <- function(a, y) sapply(thresholds, function(t) {
    fit <- locpoly(a, as.numeric(y <= t), degree = 1, bandwidth = h,
                   gridsize = before + length(at) + after, range.x = span)
    fit$y[before + seq_along(at)]
  })
  initial <- surface(data$a, data$y)
  errors <- vapply(seq_len(draws), function(draw) {
    rows <- sample.int(n, replace = TRUE)
    c(surface(data$a[rows], data$y[rows]) - initial)
  }, numeric(length(initial)))
  deviation <- sqrt((rowSums(errors^2) - rowSums(errors)^2 / draws) / (draws - 1))
  critical <- quantile(apply(abs(errors) / deviation, 2, max, na.rm = TRUE), 0.95, type = 1)
  data.frame(estimate = c(t(biviso(initial))),
             lower = c(t(biviso(initial - critical * deviation))),
             upper = c(t(biviso(initial + critical * deviation))))
}
