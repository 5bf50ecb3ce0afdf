"""Transformer encoders as taggers. PyTorch and transformers are imported only on use."""
