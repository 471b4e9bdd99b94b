"""CAGE (Rajani et al. 2019): generate explanations, answer with them, and measure their use."""
