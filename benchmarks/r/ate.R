# Doubly robust survival curves with a band, from models for the event, censoring and exposure.
library(survival)
library(riskRegression)

task <- function(data, first, last, count) {
  cohort <<- transform(data, a = factor(a)) # ate() looks for its models' data by name
  fit <- ate(
    event = coxph(Surv(time, event) ~ a + w1 + w2 + w3, cohort, x = TRUE, y = TRUE),
    censor = coxph(Surv(time, event == 0) ~ a + w1 + w2 + w3, cohort, x = TRUE, y = TRUE),
    treatment = glm(a ~ w1 + w2 + w3, binomial(), cohort),
    data = cohort, times = seq(first, last, length.out = count), estimator = "AIPTW",
    se = TRUE, band = TRUE, verbose = FALSE
  )
  risks <- confint(fit, n.sim = 1000)$meanRisk
  data.frame(survival = 1 - risks$estimate[order(risks$treatment, risks$time)])
}
