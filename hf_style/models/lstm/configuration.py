"""The config of the LSTM models of Fatima (2021)."""

from hf_style.models.configuration import StyleConfig


class StyleLSTMConfig(StyleConfig):
    """An LSTM encoder and decoder, told the target style, with or without attention."""

    model_type = "hf_style_lstm"

    is_encoder_decoder: bool = True
    hidden_size: int = 512
    num_hidden_layers: int = 2  # of the encoder
    bidirectional: bool = False
    attention: bool = True
    attention_size: int = 64
    dropout: float = 0.0
