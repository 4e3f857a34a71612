// exp and log with the same bits on every machine, which the C library does not
// promise. One differing bit could change a draw, and every paper after it.

#ifndef CITECAST_CORE_SIMULATION_PORTABLE_MATH_H_
#define CITECAST_CORE_SIMULATION_PORTABLE_MATH_H_

namespace citecast::simulation {

// Needs |x| < 700.
double PortableExp(double x);
// Needs a finite x > 0.
double PortableLog(double x);

}  // namespace citecast::simulation

#endif  // CITECAST_CORE_SIMULATION_PORTABLE_MATH_H_
