"""The only package that imports Ray or PyTorch: cluster management, RLlib trainers and Ray Tune searches."""
