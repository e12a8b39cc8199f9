"""What an operator can set about the library."""

from pydantic import BaseModel, Field

SHARED_STORES = ("database_url", "chroma_url", "files_url")


class LibrarySettings(BaseModel):
    """A model is a name on the Hugging Face hub, or a folder.

    The English models are quicker and better on English. Set one to "" to use the multilingual one.
    """

    embedding_model: str = Field("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", min_length=1)
    english_embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    reranker_model: str = Field("cross-encoder/mmarco-mMiniLMv2-L12-H384-v1", min_length=1)
    english_reranker_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    rerank_candidates: int = Field(default=10, ge=0, le=200)
    # Stores that several machines share. Each is in the home unless it is set. A URL may hold a password.
    database_url: str = Field("", repr=False)
    chroma_url: str = Field("", repr=False)
    files_url: str = Field("", repr=False)
