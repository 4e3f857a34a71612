citecast_library(learning
  SOURCES beta_step.cc exact_risk_sets.cc extended_update.cc inverse_information.cc
    judge.cc model.cc paper_update.cc partial_likelihood.cc past_profiles.cc pending_batch.cc
    risk_sets.cc rounds.cc row_features.cc sampled_risk_sets.cc sampler.cc scene.cc
    topic_descent.cc topic_step.cc
  DEPS citecast_features absl::flat_hash_set Eigen3::Eigen)
