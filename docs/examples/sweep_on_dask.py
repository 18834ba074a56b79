from distributed import Client

import semigrad as sg


def sweep_on(client):
    return sg.sweep(
        sg.sarsa,
        sg.CartPole(max_steps=500),
        sg.situations(),
        over={"alpha": [0.05, 0.1, 0.2]},
        seeds=range(100),
        executor=client.get_executor(),
    )


if __name__ == "__main__":
    with Client() as client:  # on this machine; for a cluster, give its scheduler's address
        print(sweep_on(client))
