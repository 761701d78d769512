library(Iso)

task <- function(values) biviso(as.matrix(values), ncycle = 1e6)
