citecast_test(simulation
  SOURCES portable_math_test.cc simulator_test.cc
  DEPS citecast_simulation absl::flat_hash_map Eigen3::Eigen)
