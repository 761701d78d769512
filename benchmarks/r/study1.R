# One replicate of study 1 in plain vectorised R, with both projections.
library(Iso)

task <- function(data, draws) {
  n <- nrow(data)
  thresholds <- sort(data$y[data$y >= 0.1 & data$y <= 0.9])
  covariates <- cbind(1, data$w1, data$w2)
  propensity <- glm.fit(covariates, data$a, family = binomial())$fitted.values
  outcome <- lm.fit(cbind(covariates, data$a), qlogis(data$y))
  sigma <- sqrt(sum(outcome$residuals^2) / outcome$df.residual)
  below <- outer(data$y, thresholds, "<=")
  multipliers <- matrix(rnorm(draws * n), draws)

  arms <- lapply(0:1, function(arm) {
    mean <- c(cbind(covariates, arm) %*% outcome$coefficients)
    predicted <- pnorm(outer(-mean, qlogis(thresholds), "+") / sigma)
    weight <- (data$a == arm) / (if (arm == 1) propensity else 1 - propensity)
    terms <- predicted + weight * (below - predicted)
    estimate <- colMeans(terms)
    influence <- terms - rep(estimate, each = n)
    norm <- sqrt(colSums(influence^2))
    process <- abs(multipliers %*% (influence / rep(norm, each = n)))
    list(estimate = estimate, se = norm / n,
         maxima = process[cbind(seq_len(draws), max.col(process, "first"))])
  })
  critical <- function(maxima) quantile(maxima, 0.95, type = 1, names = FALSE)
  joint <- critical(pmax(arms[[1]]$maxima, arms[[2]]$maxima))
  signs <- c(estimate = 0, lower = -1, upper = 1)
  one <- sapply(signs, function(sign) sapply(arms, function(arm) {
    isoreg(arm$estimate + sign * critical(arm$maxima) * arm$se)$yf
  }))
  two <- sapply(signs, function(sign) {
    biviso(sapply(arms, function(arm) arm$estimate + sign * joint * arm$se))
  })
  data.frame(rbind(one, two))
}
