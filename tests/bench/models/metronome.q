A[] deadlock imply Metronome.Still
