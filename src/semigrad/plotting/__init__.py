"""Curves, bars, scenes and video: plain functions of arrays, in one palette."""
