citecast_library(learning
  SOURCES beta_step.cc inverse_information.cc model.cc partial_likelihood.cc
    pending_batch.cc risk_sets.cc topic_descent.cc topic_step.cc update.cc
  DEPS citecast_features absl::flat_hash_set Eigen3::Eigen)
