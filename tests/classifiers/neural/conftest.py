import pytest

WORDS = "a the no dog poodle farmer pilot horse letter barks sings feeds reads ."


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """Saves a small model with a window of 32 tokens, which favours one label."""
    torch = pytest.importorskip("torch")
    transformers = pytest.importorskip("transformers")

    def tiny_model(labels, favourite):
        folder = tmp_path_factory.mktemp("model")
        vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS.split()]
        (folder / "vocab.txt").write_text("\n".join(vocabulary))
        config = transformers.BertConfig(
            vocab_size=len(vocabulary),
            hidden_size=8,
            num_hidden_layers=3,
            num_attention_heads=1,
            intermediate_size=8,
            max_position_embeddings=34,
            id2label=dict(enumerate(labels)),
        )
        torch.manual_seed(0)
        network = transformers.BertForSequenceClassification(config)
        network.classifier.bias.data[labels.index(favourite)] = 5
        network.save_pretrained(folder)
        return str(folder)

    return tiny_model


@pytest.fixture(scope="session")
def credulous(tiny_model):
    """A model that takes everything for an entailment."""
    return tiny_model(["NEUTRAL", "CONTRADICTION", "ENTAILMENT"], "ENTAILMENT")
