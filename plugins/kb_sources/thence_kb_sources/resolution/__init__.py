"""The modified Robinson resolution: which rules would a proof of this pair need?"""
