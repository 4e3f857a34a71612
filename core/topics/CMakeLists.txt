citecast_library(topics
  SOURCES lda.cc own_topics.cc proportions.cc topic_model.cc topic_table.cc
  DEPS citecast_kernels citecast_text Eigen3::Eigen)
