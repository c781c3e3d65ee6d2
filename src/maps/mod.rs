//! Reading, writing and generating maps.
