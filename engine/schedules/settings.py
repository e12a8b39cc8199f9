from pydantic import BaseModel, Field


class ScheduleSettings(BaseModel):
    schedules_a_user: int = Field(default=20, ge=0)
    schedule_gap_seconds: int = Field(default=900, ge=1)  # the least time between two runs of one schedule
