"""The LSTM encoder and decoder."""
