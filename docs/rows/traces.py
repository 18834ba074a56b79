"""True online Sarsa(λ), for a linear estimate."""


def dutch_trace(z, x, alpha, gamma, lam):
    r"""The trace.

    $$\mathbf z \gets \gamma\lambda\,\mathbf z + (1 - \alpha\gamma\lambda\,\mathbf z^\top \mathbf x)\,\mathbf x$$

    It starts from zero in each episode.
    """
    z = gamma * lam * z
    z += (1 - alpha * (z @ x)) * x
    return z


def true_online_update(w, z, x, r, q_next, q_old, alpha, gamma):
    r"""True online Sarsa(λ).

    $$\begin{aligned} \delta &\gets R + \gamma Q' - Q \\ \mathbf w &\gets \mathbf w + \alpha\,(\delta + Q - Q_\mathrm{old})\,\mathbf z \\ &\qquad - \alpha\,(Q - Q_\mathrm{old})\,\mathbf x \end{aligned}$$

    `q_next` is 0 at a terminal state. It becomes the next step's `q_old`.
    """
    q = w @ x
    delta = r + gamma * q_next - q
    w += alpha * (delta + q - q_old) * z
    w -= alpha * (q - q_old) * x
    return w
