"""FiGO (Couto, Silva and Coutinho 2005): finding terms by the evidence content of the words in their names."""
