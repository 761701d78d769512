# The linear design by REML, with simultaneous bands from posterior draws, for each data set.
library(mgcv)

grid <- seq(0.05, 0.95, length.out = 91)
points <- data.frame(u1 = grid, u2 = grid, u3 = grid, x1 = 0, x2 = 0)

one <- function(data, draws) {
  fit <- gam(y ~ x1 + x2 + s(u1, bs = "cr") + s(u2, bs = "cr") + s(u3, bs = "cr"),
             data = data, method = "REML")
  covariance <- vcov(fit, unconditional = TRUE)
  errors <- rmvn(draws, numeric(nrow(covariance)), covariance)
  design <- predict(fit, points, type = "lpmatrix")
  do.call(rbind, lapply(fit$smooth, function(smooth) {
    own <- smooth$first.para:smooth$last.para
    basis <- design[, own]
    estimate <- c(basis %*% coef(fit)[own])
    se <- sqrt(rowSums((basis %*% covariance[own, own]) * basis))
    critical <- quantile(apply(abs(basis %*% t(errors[, own])) / se, 2, max), 0.95, names = FALSE)
    data.frame(estimate, lower = estimate - critical * se, upper = estimate + critical * se)
  }))
}

task <- function(data, draws) do.call(rbind, lapply(split(data, data$replicate), one, draws))
