"""Writes what Python's libraries make of texts.jsonl, for the tests with the build tag `model`.

    pip install sentence-transformers
    python reference.py granite FOLDER    # FOLDER holds the model as the hub has it
    python reference.py minilm FOLDER

NAME.reference.gz has, for each text: the number of tokens (uint16), their ids (uint16),
and the vector's direction (int8).
"""

import gzip
import json
import pathlib
import sys

import numpy as np
import torch
from sentence_transformers import SentenceTransformer
from tokenizers import Tokenizer

MAX_TOKENS = 128

name, folder = sys.argv[1:]
here = pathlib.Path(__file__).parent
texts = [json.loads(line) for line in (here / "texts.jsonl").open(encoding="utf-8")]

tokenizer = Tokenizer.from_file(f"{folder}/tokenizer.json")
tokenizer.no_padding()
tokenizer.enable_truncation(MAX_TOKENS)
model = SentenceTransformer(folder, device="cpu").to(torch.float32)

out = bytearray()
for text in texts:
    ids = tokenizer.encode(text).ids
    # The ids go in as they are, since encode() would strip the text first.
    features = {"input_ids": torch.tensor([ids]), "attention_mask": torch.ones(1, len(ids), dtype=torch.long)}
    with torch.no_grad():
        vector = model(features)["sentence_embedding"][0].numpy()
    out += np.array([len(ids), *ids], dtype="<u2").tobytes()
    out += np.round(vector / np.abs(vector).max() * 127).astype("i1").tobytes()
(here / f"{name}.reference.gz").write_bytes(gzip.compress(out, mtime=0))
