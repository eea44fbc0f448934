"""Digraph Yama Nim, by the theorems of the paper of that name, and else by search."""
