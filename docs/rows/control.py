"""The control chapters, for a linear estimate."""

import numpy as np


def pair_features(s, a):
    r"""Features of a situation and a push.

    $$x_i(s, a) = \begin{cases} 1 & \text{if } i = 2s + a \\ 0 & \text{otherwise} \end{cases}$$

    Here `s` is the number of the situation, from 0 to 11.
    """
    x = np.zeros(24)
    x[2 * s + a] = 1
    return x


def linear_action_value(w, x):
    r"""Linear action value.

    $$\hat q(s, a, \mathbf w) = \mathbf w^\top \mathbf x(s, a)$$
    """
    q_hat = w @ x
    return q_hat


def optimistic_start(d):
    r"""Optimistic start.

    $$\mathbf w \gets (300, \dots, 300)^\top$$

    Write `300.0`, not `300`: an array of integers cannot take a fractional update.
    """
    w = np.full(d, 300.0)
    return w


def greedy_action(w, xs_next, rng):
    r"""Greedy action.

    $$A^*_{t+1} = \operatorname*{arg\,max}_a \hat q(S_{t+1}, a, \mathbf w)$$

    Ties are broken at random. With equal weights, `np.argmax` would always push left.
    """
    qs = xs_next @ w
    best = np.flatnonzero(qs == qs.max())
    a_star = rng.choice(best)
    return a_star


def epsilon_greedy_action(qs, epsilon, rng):
    r"""ε-greedy action.

    $$A = \begin{cases} \text{any action} & \text{with chance } \varepsilon \\ \text{a greedy one} & \text{otherwise} \end{cases}$$

    `qs` holds the value of each action. The random draw may land on the greedy action too.
    """
    if rng.random() < epsilon:
        a = rng.integers(len(qs))
    else:
        best = np.flatnonzero(qs == qs.max())
        a = rng.choice(best)
    return a


def sarsa_update(w, x, r, x_next, alpha, gamma):
    r"""Semi-gradient Sarsa.

    $$\begin{aligned} G &\gets R + \gamma\,\hat q(S', A', \mathbf w) \\ \mathbf w &\gets \mathbf w + \alpha\,[G - \hat q(S, A, \mathbf w)]\,\mathbf x \end{aligned}$$
    """
    g = r + gamma * (w @ x_next)
    w += alpha * (g - w @ x) * x
    return w


def terminal_update(w, x, r, alpha):
    r"""The terminal step.

    $$\mathbf w \gets \mathbf w + \alpha\,[R - \hat q(S, A, \mathbf w)]\,\mathbf x$$

    Nothing follows a fall, so the target is the reward alone. A time limit is not a fall.
    """
    w += alpha * (r - w @ x) * x
    return w


def n_step_update(w, x, rs, x_n, alpha, gamma):
    r"""n-step semi-gradient Sarsa.

    $$G \gets \textstyle\sum_{k=0}^{n-1} \gamma^k R_{t+k+1} \wrap + \gamma^n \hat q(S_{t+n}, A_{t+n}, \mathbf w) \\ \mathbf w \gets \mathbf w + \alpha\,[G - \hat q(S_t, A_t, \mathbf w)]\,\mathbf x$$

    At a time limit `rs` runs short, and `x_n` is the last pair reached. `len(rs)` keeps the discount right.
    """
    n = len(rs)
    g = rs @ gamma ** np.arange(n) + gamma**n * (w @ x_n)
    w += alpha * (g - w @ x) * x
    return w


def last_steps_update(w, xs, rs, alpha, gamma):
    r"""The last n steps of an episode.

    $$\begin{aligned} G &\gets \textstyle\sum_{k=0}^{T-t-1} \gamma^k R_{t+k+1} \\ \mathbf w &\gets \mathbf w + \alpha\,[G - \hat q(S_t, A_t, \mathbf w)]\,\mathbf x \end{aligned}$$

    After a fall, each pair still waiting in `xs` learns from the rewards that remain, and borrows nothing.
    """
    for t, x in enumerate(xs):
        g = rs[t:] @ gamma ** np.arange(len(rs) - t)
        w += alpha * (g - w @ x) * x
    return w


def average_reward(rewards):
    r"""Average reward.

    $$r(\pi) = \lim_{h \to \infty} \frac{1}{h} \sum_{t=1}^{h} \mathbb E[R_t]$$

    The mean of one long run estimates it.
    """
    r_pi = rewards.mean()
    return r_pi


def differential_sums(rewards, r_bar):
    r"""The running sum of the differential return.

    $$\sum_{t=1}^{h} (R_t - \bar R), \quad h = 1, 2, \dots$$
    """
    sums = np.cumsum(rewards - r_bar)
    return sums


def differential_update(w, r_bar, x, r, x_next, alpha, beta):
    r"""Differential semi-gradient Sarsa.

    $$\delta \gets R - \bar R \wrap + \hat q(S', A', \mathbf w) - \hat q(S, A, \mathbf w) \\ \bar R \gets \bar R + \beta\,\delta \\ \mathbf w \gets \mathbf w + \alpha\,\delta\,\mathbf x$$
    """
    delta = r - r_bar + w @ x_next - w @ x
    r_bar += beta * delta
    w += alpha * delta * x
    return w, r_bar


def differential_n_step_update(w, r_bar, x, rs, x_n, alpha, beta):
    r"""Differential n-step Sarsa.

    $$\delta \gets \textstyle\sum_{i=\tau+1}^{\tau+n} (R_i - \bar R) \wrap + \hat q(S_{\tau+n}, A_{\tau+n}, \mathbf w) - \hat q(S_\tau, A_\tau, \mathbf w) \\ \bar R \gets \bar R + \beta\,\delta \\ \mathbf w \gets \mathbf w + \alpha\,\delta\,\mathbf x$$
    """
    delta = (rs - r_bar).sum() + w @ x_n - w @ x
    r_bar += beta * delta
    w += alpha * delta * x
    return w, r_bar
