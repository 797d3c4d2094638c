"""Sorting texts into kinds, without labels: captions, say, read differently from news."""

from __future__ import annotations

from typing import TypeAlias

import numpy as np
from attrs import frozen
from numpy.typing import NDArray
from scipy.special import softmax

Matrix: TypeAlias = NDArray[np.float32]

DIMENSIONS = 8


@frozen(eq=False)
class Gate:
    """A mixture of Gaussians over a few principal components of the model's state, and lengths."""

    centre: Matrix
    projection: Matrix
    means: Matrix
    whitening: Matrix
    """For each kind, the Cholesky factor of its precision."""
    log_priors: Matrix

    @classmethod
    def fit(cls, manners: Matrix, lengths: Matrix, kinds: int) -> Gate:
        from sklearn.decomposition import PCA
        from sklearn.mixture import GaussianMixture

        centre, spread = manners.mean(axis=0), manners.std(axis=0) + 1e-6
        pca = PCA(min(DIMENSIONS, *manners.shape), svd_solver="randomized", random_state=0)
        projection = (pca.fit((manners - centre) / spread).components_ / spread).T
        points = np.hstack([(manners - centre) @ projection, lengths]).astype(float)
        mixture = GaussianMixture(kinds, n_init=5, reg_covar=1e-3, random_state=0).fit(points)
        whitening = mixture.precisions_cholesky_
        return cls(centre, projection, mixture.means_, whitening, np.log(mixture.weights_))

    def shares(self, manners: Matrix, lengths: Matrix) -> Matrix:
        """For each row, the probability of each kind."""
        points = np.hstack([(manners - self.centre) @ self.projection, lengths])
        white = np.einsum("nkd,kde->nke", points[:, None] - self.means, self.whitening)
        log_scales = np.log(np.diagonal(self.whitening, axis1=1, axis2=2)).sum(axis=1)
        shares: Matrix = softmax(self.log_priors + log_scales - np.square(white).sum(axis=2) / 2, 1)
        return shares
