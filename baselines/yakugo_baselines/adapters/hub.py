"""Any Hugging Face encoder-decoder. One that `yakugo train` has tuned reads terms too."""

from collections.abc import Sequence

from yakugo.messages import naming
from yakugo_baselines.adapters.hub_decoders import AnyDecoder, decoder_class
from yakugo_baselines.adapters.hub_inputs import HubInputs
from yakugo_baselines.adapters.hub_tokens import read_spelling
from yakugo_baselines.model.inputs import pad
from yakugo_baselines.model.pretrained import Pretrained
from yakugo_baselines.search.beam import Decoder
from yakugo_baselines.sentences import Sentence
from yakugo_baselines.systems import System


class HubAdapter:
    prunes = False

    def __init__(self, model: Pretrained, languages: tuple[str, str], prefix: str | None) -> None:
        self.name, self._network, self.cache_bytes = model.name, model.network, model.cache_bytes
        self.reads: Sequence[str] = ("source", "terms") if model.tuning else ("source",)
        self._inputs = HubInputs(model, languages, prefix)
        with naming(model.name):
            self.spelling = read_spelling(model.tokenizer, model.network)
        self._decoder = decoder_class(model.network)
        self.longest_source = self._inputs.longest
        self.longest_output: int | None = None
        if self.longest_source and self._decoder is AnyDecoder:
            self.longest_output = self.longest_source - len(self._inputs.opening)

    def lengths(self, sentence: Sentence) -> tuple[int, int]:
        count = self._inputs.length(sentence.source)
        return count, count

    def start(self, sentences: Sequence[Sentence], system: System) -> Decoder:
        rows = [
            self._inputs.source(one.source, one.terms if system.reads == "terms" else ())
            for one in sentences
        ]
        device, filler = self._network.device, self._network.config.pad_token_id
        mask = pad(([1] * len(row) for row in rows), device, 0)
        return self._decoder(self._network, pad(rows, device, filler), mask, self._inputs.opening)
