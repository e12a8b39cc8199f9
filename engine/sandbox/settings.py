from pydantic import BaseModel, Field


class SandboxSettings(BaseModel):
    sandbox: str = "bwrap"  # the bubblewrap program; "" runs no generated code
    sandbox_seconds: float = Field(default=60, gt=0, le=250)
    sandbox_megabytes: int = Field(default=512, ge=64)  # of memory
