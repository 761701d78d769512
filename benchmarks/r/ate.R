# Doubly robust curves with a band, from models for the events, censoring and exposure.
# They are of survival or, if a second cause competes, of the first one's incidence.
library(survival)
library(riskRegression)

task <- function(data, first, last, count) {
  cohort <<- transform(data, a = factor(a)) # ate() looks for its models' data by name
  competing <- any(data$event == 2)
  hazards <- if (competing) {
    CSC(Hist(time, event) ~ a + w1 + w2 + w3, cohort)
  } else {
    coxph(Surv(time, event) ~ a + w1 + w2 + w3, cohort, x = TRUE, y = TRUE)
  }
  fit <- ate(
    event = hazards, cause = 1,
    censor = coxph(Surv(time, event == 0) ~ a + w1 + w2 + w3, cohort, x = TRUE, y = TRUE),
    treatment = glm(a ~ w1 + w2 + w3, binomial(), cohort),
    data = cohort, times = seq(first, last, length.out = count), estimator = "AIPTW",
    se = TRUE, band = TRUE, verbose = FALSE
  )
  risks <- confint(fit, n.sim = 1000)$meanRisk
  incidence <- risks$estimate[order(risks$treatment, risks$time)]
  data.frame(curve = if (competing) incidence else 1 - incidence)
}
