//! The memory instructions of AMD GCN.
