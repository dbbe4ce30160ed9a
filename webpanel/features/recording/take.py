from webpanel.features.recording.job_slot import RecorderStatus

TakeProgress = RecorderStatus
