# input: orders.parquet
# sql: select city, sum(quantity * price * (1 - discount)) from read_parquet({input}) where status = 'paid' group by city
$"status" == "paid" { revenue[$"city"] += $"quantity" * $"price" * (1 - $"discount") }
END { for (city in revenue) print city, revenue[city] }
